#include "import/steps.h"

namespace riposte::import {

std::string convertToGlb(std::string_view, Format, const std::string&) {
    throw Fault("FBX and BVH are not supported yet; export it as glTF or GLB");
}

}  // namespace riposte::import
