"""Speed beside the peers, as ratios from one run. Each `bench_<topic>.py` has a `run(bench)`."""
