"""Making a document's gold from its annotators' layers."""
