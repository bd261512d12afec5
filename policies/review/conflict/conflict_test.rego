package review.conflict_test

import future.keywords.not

import data.review.conflict

test_conflict if count(conflict.deny) == 1 with input.record.conflicts as true

test_clean_merge if count(conflict.deny) == 0 with input.record.conflicts as false
