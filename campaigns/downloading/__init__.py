"""Downloads an edition of the SRD into the library. Nothing else in the program opens a connection.

`addresses` says where the files are, `fetching` brings them into memory and checks them, and `into_library`
imports them once they have all arrived. `blanks` tells when a download is worth offering.
"""
