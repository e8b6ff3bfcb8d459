.mode tabs
.headers off
.nullvalue ''
SELECT op, name, old.total_ns, new.total_ns, new.total_ns - old.total_ns AS change,
       100 * change / old.total_ns
FROM read_csv(getenv('FILE') || '.old', delim = '\t', quote = '', sample_size = 2048) old
FULL JOIN read_csv(getenv('FILE'), delim = '\t', quote = '', sample_size = 2048) new USING (op, name)
ORDER BY abs(change) DESC;
