def main() -> None:
    try:  # Importing takes a moment, and Ctrl+C should be as quiet then as later.
        import atexit
        import gc
        import os
        import sys

        # Looking for garbage as often as Python would, and again at the end, slows every command.
        gc.set_threshold(20_000)
        atexit.register(gc.freeze)
        # Starting threads for large matrices slows numpy's import, and we have no large ones.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        if getattr(sys, "frozen", False):  # In a bundle, a worker process is this same program.
            from multiprocessing import freeze_support

            freeze_support()
        from searchlab.cli.main import main

        main()
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
