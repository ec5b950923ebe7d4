"""Everyone's top 10 by other tools: python -m benchmarks.peers.NAME FILE FORM OUTPUT

FILE has integer names. FORM is "lists" (person⇥a,b,c), or a separator and the count of header
lines, as in ",1".
"""
