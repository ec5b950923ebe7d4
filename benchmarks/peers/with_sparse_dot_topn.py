import os
import sys

from sparse_dot_topn import sp_matmul_topn

from benchmarks.peers.matrices import read, write

file, form, output = sys.argv[1:]
top = sp_matmul_topn(
    *read(file, form), top_n=10, threshold=0, sort=True, n_threads=os.cpu_count()
).tocoo()
write(output, top.row, top.col, top.data)
