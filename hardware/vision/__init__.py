"""Reading dice from pictures. Importing this package loads no heavy library."""
