"""LRGP 0.4 as pure functions. Where its two implementations differ, this follows lrgp-rs."""
