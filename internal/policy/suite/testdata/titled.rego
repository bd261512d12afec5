package titled

other := 1

# METADATA
# title: kept
title := rego.metadata.rule().title if input.asked
