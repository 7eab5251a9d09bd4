"""Python runs this in every process that a test starts."""

import os

# Bots and reviews give way to their own server. Here they would also wait for every other test.
os.nice = lambda steps: 0
