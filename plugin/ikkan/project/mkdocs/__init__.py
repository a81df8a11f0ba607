"""Reading a site through MkDocs. Every patch to MkDocs is here."""
