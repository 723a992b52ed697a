"""What each slot of a rewrite's pattern takes, such as `<who>` or `<amount>`."""
