"""The manager's view of the documents: finding, previewing, correcting and assigning them."""
