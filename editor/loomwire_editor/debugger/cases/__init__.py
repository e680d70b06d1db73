"""The test cases of an open flow: their file, the Tests panel, and the form that edits one."""
