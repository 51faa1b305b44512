def main() -> None:
    try:  # Importing takes a moment, and Ctrl+C should be as quiet then as later.
        import atexit
        import gc
        from multiprocessing import freeze_support

        # Looking for garbage as often as Python would, and again at the end, slows every command.
        gc.set_threshold(20_000)
        atexit.register(gc.freeze)
        freeze_support()  # In a bundle, a worker process is this same program.
        from searchlab.cli.main import main

        main()
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
