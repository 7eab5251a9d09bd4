"""Python runs this in every process that a test starts."""

import gc
import os

# Bots and reviews give way to their own server. Here they would also wait for every other test.
os.nice = lambda steps: 0
# Importing and migrating make little garbage. A server sets its own threshold once it is up.
gc.set_threshold(20_000)
