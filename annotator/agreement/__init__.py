"""The agreement dashboard and report. Layers are counted by document, and the counts are stored and summed."""
