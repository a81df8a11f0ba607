"""The edits that repair a finding. Each is tried on a copy, and kept only if the copy then reads as it should."""
