from searchlab.core.errors import InputError
from searchlab.core.work import Progress


class InlineRunner:
    """A Runner that does the work at once, so that models can be tested without threads."""

    def submit(self, kind, work, done, failed):
        try:
            result = work(Progress())
        except InputError as error:
            failed(error)
        else:
            done(result)

    def drop(self, kind):
        pass
