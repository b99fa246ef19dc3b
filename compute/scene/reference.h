#pragma once

#include <span>
#include <string>

#include "compute/scene/parameter.h"

namespace fluxarium {

/// The reference page of the scene keys, in Markdown: a `###` heading, the help and a table for each section.
std::string keyReference(std::span<const SectionDeclaration> sections);

}  // namespace fluxarium
