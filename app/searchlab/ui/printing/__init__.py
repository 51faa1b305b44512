"""What any tab needs to put itself on paper, into a PDF or on the clipboard."""
