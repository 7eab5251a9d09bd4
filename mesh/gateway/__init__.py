"""The process that joins the database to the mesh."""
