"""What wloop knows, as frozen types. The store keeps these and no others."""
