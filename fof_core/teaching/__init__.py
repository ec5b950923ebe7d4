"""For lecturers and students: mistakes, narration, questions, output checking and lessons."""
