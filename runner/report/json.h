// The JSON printers. Each returns one whole document, in ASCII, with a line feed at its end.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "course/course.h"
#include "model/doctor_test.h"
#include "model/result.h"
#include "model/tuning.h"
#include "model/verification.h"
#include "workspace/scoreboard.h"
#include "workspace/worklog.h"

namespace labrun {

std::string check_json(const std::vector<Result>& results);
std::string profile_json(const ProfileResult& result);
std::string list_json(const Course& course);
std::string score_json(const Scoreboard& board);
std::string verification_json(const Verification& verification);
std::string tuning_json(const Tuning& tuning);
std::string worklog_json(const std::vector<Worklog>& worklogs);
std::string checkups_json(const std::vector<DoctorTest>& checkups);

// The events of `labrun watch`, each on one line.
std::string waiting_event_json(const std::string& exercise, const std::string& file);
std::string result_event_json(const Result& result);

// For a command that stopped before it had anything to show.
std::string error_json(std::string_view message);

}  // namespace labrun
