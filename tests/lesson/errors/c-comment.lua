// error: a comment starts with --
