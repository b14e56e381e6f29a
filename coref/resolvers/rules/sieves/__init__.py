"""Each sieve is a function of the discourse and the clusters that links one kind of phrase."""
