"""What every endpoint shares: errors, tokens, throttles, paging and the schema."""
