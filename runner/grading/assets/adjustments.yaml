# Your decisions about this class. `labrun grade` reads this file on every run and never changes
# it. Students see each reason on their feedback page. Take the # off what you need.
format: 1

# late:
#   percent_per_day: 10              # Of the exercises' and notebooks' points, for each day begun.
#   due: 2026-03-01 23:59 -08:00     # Needed for Gradescope and labrun host, which give only times.
#   unknown_days: 1                  # Counts where the platform does not say how late, as on Canvas.
#   reason: The syllabus takes 10% a day.

# notebook:                          # Points for each. Without this they are only counted.
#   answer: 0.5                      # A checkpoint question answered rightly.
#   prediction: 0.25                 # A prediction made, right or not.

# students:                          # By id, login, email address or name, or by a team's name.
#   - {student: 1815, exercise: lab3/transpose, points: 8, reason: Appeal upheld.}
#   - {student: 1815, exercise: lab3/transpose, file: transpose-1.cu, reason: The later upload.}
#   - {student: 1815, lab: lab3, file: notebook-1.txt, reason: The later upload.}
#   - {student: 1815, lab: lab3, points: 2, reason: I read the notebook myself.}
#   - {student: 1816, partner: 1815, reason: You handed in together.}
#   - {student: 1815, mark: report, points: 17.5, reason: A clear account of the tiling.}
#   - {student: 1815, extension_days: 3, reason: Illness.}
#   - {student: 1815, days_late: 2, reason: Handed in by email on the 3rd.}
#   - {student: 1815, penalty_percent: 50, reason: As agreed at the hearing.}
