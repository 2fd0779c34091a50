"""The checker of certificates, with its own enumeration of moves. See docs/certificates.md."""
