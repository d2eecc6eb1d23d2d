#include "load/gltf/gltf.h"
#include "riposte/load.h"

namespace riposte {

Result<Model> loadModel(const std::string& path, const LoadOptions& options) {
    return detail::resultOf<Model>([&] {
        detail::Files files(options);
        return detail::within(detail::printable(path), [&] {
            return detail::modelOf(detail::parseGltf(files, files.resolve("", path)));
        });
    });
}

}  // namespace riposte
