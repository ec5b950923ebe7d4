import os
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from benchmarks.peers.matrices import read, write

ROWS = 512

file, form, output = sys.argv[1:]
left, right = read(file, form)
people = left.shape[0]


def top_of_block(start: int) -> tuple[Any, Any, Any]:
    product = left[start : start + ROWS] @ right
    rows = np.repeat(np.arange(product.shape[0]), np.diff(product.indptr))
    # One sort of packed keys orders every row by count, then name. Friends sort last.
    keys = np.sort((rows * people + (people - 1 - product.data.clip(0))) * people + product.indices)
    keys = keys[np.arange(len(keys)) - product.indptr[rows] < 10]
    rest, suggestion = np.divmod(keys, people)
    row, count = rest // people, people - 1 - rest % people
    return (row + start)[count > 0], suggestion[count > 0], count[count > 0]


with ThreadPoolExecutor(os.cpu_count()) as pool:
    blocks = list(pool.map(top_of_block, range(0, people, ROWS)))
write(output, *map(np.concatenate, zip(*blocks, strict=True)))
