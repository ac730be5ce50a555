"""What `scripts/measure` runs. Each function in `TABLES` measures one table of the manual."""
