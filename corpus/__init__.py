"""The texts: projects, members, documents and posts, and the sources that they come from."""
