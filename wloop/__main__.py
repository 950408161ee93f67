from wloop.cli.main import main

main()
