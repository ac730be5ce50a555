//! A meeting place and relay for Myriad matches.
