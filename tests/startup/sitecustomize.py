"""Python runs this in every process that a test starts."""

import gc
import os

# Bots and reviews give way to their own server. Here they would also wait for every other test.
os.nice = lambda steps: 0
# Collecting often only slows importing and migrating. A server sets its own once it is up.
gc.set_threshold(20_000)
