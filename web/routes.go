package web

// menuItem is a link at the top of every page.
type menuItem struct{ Label, Path string }

func (s *Site) routes() {
	s.menu = []menuItem{
		{"Ranks", "/"}, {"Matches", "/matches"}, {"Clans", "/clans"}, {"Live", "/live"}, {"Fairness", "/fairness"},
	}
	s.mux.HandleFunc("GET /static/{name}", s.serveAsset)
}
