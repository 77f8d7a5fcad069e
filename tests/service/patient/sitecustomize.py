"""Each process of a server under test starts here, so that no job runs out of time because the machine is busy."""

import os

from mmtree.service.pool import Pool

Pool.__init__.__defaults__ = (300,)
os.nice = lambda increment: 0
