import sys

import duckdb

file, form, output = sys.argv[1:]
if form == "lists":
    entries = """select a, unnest(string_split(b, ','))::int as b from read_csv($file, delim = '\t',
        header = false, columns = {a: 'int', b: 'text'},
        auto_detect = false, null_padding = true)"""
else:
    entries = f"""from read_csv($file, delim = '{form[0]}', skip = {form[1:]}, header = false,
        columns = {{a: 'int', b: 'int'}}, auto_detect = false)"""
duckdb.execute(
    f"""create table friends as with entries as materialized ({entries})
    select a, b from entries where a <> b union select b, a from entries where a <> b""",
    {"file": file},
)
duckdb.execute(
    """copy (
        with counts as (
            select x.b as a, y.b as b, count(*)::int as mutual_friends
            from friends x join friends y on x.a = y.a and x.b < y.b group by all
        ), strangers as materialized (from counts anti join friends using (a, b)),
        both_ways as (from strangers union all select b, a, mutual_friends from strangers)
        select a as person,
            row_number() over (partition by a order by mutual_friends desc, b) as rank,
            b as suggestion, mutual_friends
        from both_ways qualify rank <= 10 order by person, rank
    ) to $output (format csv, header)""",
    {"output": output},
)
