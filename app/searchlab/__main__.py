from multiprocessing import freeze_support

from searchlab.cli.main import main

if __name__ == "__main__":
    freeze_support()  # In a bundle, a worker process is this same program.
    main()
