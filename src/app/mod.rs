//! The command line, the config, and the wiring of everything else.
