"""One host of the site: HTTP and sockets, processes, other servers, notifications and the database."""
