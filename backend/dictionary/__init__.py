"""English glosses: JLPT vocabulary out of the box, JMdict once imported."""
