package release_owner_test

import data.release_owner

test_an_owned_release_passes if {
	count(release_owner.deny) == 0 with input as {"record": {"owner": "release-team"}}
}

test_a_missing_blank_or_mistyped_owner_is_denied if {
	every record in [{}, {"owner": " "}, {"owner": 7}] {
		results := release_owner.deny with input as {"record": record}
		{result.path | some result in results} == {["owner"]}
	}
}
