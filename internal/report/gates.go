package report

// Gates says what is blocked, who must decide and what can go on.
type Gates struct{}
