"""Every change to the mesh's tables. A session changes only under its game's lock."""
