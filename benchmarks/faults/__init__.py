"""People edit and import while each part of the server is killed in turn. Afterwards, all their work must be there."""
