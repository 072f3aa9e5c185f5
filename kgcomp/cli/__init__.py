"""The command line: parse, call the Store method of the same name, print."""
