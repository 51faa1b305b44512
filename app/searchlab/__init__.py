"""SearchLab makes search visible. The public Python interface is `searchlab.maze`."""

__all__: list[str] = []
