-- Backtests
ALTER TABLE round ADD COLUMN backtest JSON TEXT;
