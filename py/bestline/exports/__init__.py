"""Answer -> what people take away: JSON, text, spreadsheets, LaTeX and scripts."""
