"""The two jobs on integer ids, a partition of people at a time.

Job 1 (`paths`) follows every path of two steps and counts them by pair. Job 2 (`ranking`) orders
each person's pairs. Frames hold ids until `with_names` is called.
"""
