"""Speed and memory, as ratios measured side by side. Run them as `python -m benchmarks.NAME`."""
