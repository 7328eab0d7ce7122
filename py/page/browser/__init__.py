"""The outer layer: the DOM, the address bar, storage, the clipboard and the worker."""
