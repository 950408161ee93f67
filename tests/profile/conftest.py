import pytest


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my profile"


@pytest.fixture
def write(folder):
    def write(files):
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())

    return write
