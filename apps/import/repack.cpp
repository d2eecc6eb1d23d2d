// One glTF file to one GLB, with only the bytes that it uses.
#include "import/document.h"

namespace riposte::import {
namespace {

/// Null for what a browser cannot show.
const char* mimeTypeOf(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG\r\n\x1a\n")) return "image/png";
    if (bytes.starts_with("\xff\xd8\xff")) return "image/jpeg";
    if (bytes.starts_with("RIFF") && bytes.size() > 12 && bytes.substr(8, 4) == "WEBP") {
        return "image/webp";
    }
    return nullptr;
}

template <class Work>
void forEach(Json& object, const char* key, Work work) {
    if (!object.contains(key)) return;
    for (Json& item : object[key]) work(item);
}

class Repacker {
public:
    explicit Repacker(Document& source) : source_(source) {}

    std::string decompressed() {
        keep({"animations", "images", "textures"});
        forEach(out_.json, "meshes", [&](Json& mesh) {
            forEach(mesh, "primitives", [&](Json& primitive) { copyPrimitive(primitive); });
        });
        forEach(out_.json, "skins",
                [&](Json& skin) { copyAccessorAt(skin, "inverseBindMatrices"); });
        forEach(out_.json, "animations", [&](Json& animation) {
            forEach(animation, "samplers", [&](Json& sampler) {
                copyAccessorAt(sampler, "input");
                copyAccessorAt(sampler, "output");
            });
        });
        forEach(out_.json, "images", [&](Json& image) { copyViewOf(image); });
        return out_.finish();
    }

    std::string selfContained() {
        keep({});
        forEach(out_.json, "meshes", [&](Json& mesh) {
            Json present = Json::array();
            forEach(mesh, "primitives", [&](Json& primitive) {
                if (unlessMissing([&] { copyPrimitive(primitive); })) present.push_back(primitive);
            });
            mesh["primitives"] = std::move(present);
        });
        forEach(out_.json, "skins", [&](Json& skin) {
            if (!unlessMissing([&] { copyAccessorAt(skin, "inverseBindMatrices"); })) {
                skin.erase("inverseBindMatrices");
            }
        });
        forEach(out_.json, "materials", [&](Json& material) { copyTexturesIn(material); });
        return out_.finish();
    }

private:
    template <class Work>
    static bool unlessMissing(Work work) {
        try {
            work();
            return true;
        } catch (const MissingFile&) {
            return false;
        }
    }

    /// Takes the sections that both kinds of GLB have, and `more`.
    void keep(std::vector<const char*> more) {
        more.insert(more.end(), {"asset", "scene", "scenes", "nodes", "meshes", "skins",
                                 "materials", "samplers"});
        for (const char* key : more) {
            if (source_.json.contains(key)) out_.json[key] = std::move(source_.json[key]);
        }
        // Cameras, lights and instances refer to what is not kept.
        forEach(out_.json, "nodes", [](Json& node) {
            node.erase("extensions");
            node.erase("camera");
        });
        for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
            forEach(source_.json, list, [&](const Json& name) {
                if (name == "KHR_mesh_quantization" || name == "KHR_texture_transform" ||
                    name.get<std::string>().starts_with("KHR_materials_")) {
                    out_.add(list, name);
                }
            });
        }
    }

    void copyViewOf(Json& user) {
        if (!user.contains("bufferView")) return;
        Json& index = user["bufferView"];
        const std::size_t old = whole(index, "bufferView");
        if (!views_.contains(old)) {
            const std::size_t stride = wholeAt(source_.item("bufferViews", index), "byteStride", 0);
            views_[old] = out_.addView(source_.view(index), stride);
        }
        index = views_[old];
    }

    void copyAccessor(Json& index) {
        const std::size_t old = whole(index, "accessor");
        if (!accessors_.contains(old)) {
            Json accessor = source_.item("accessors", index);
            copyViewOf(accessor);
            if (accessor.contains("sparse")) {
                copyViewOf(accessor["sparse"].at("indices"));
                copyViewOf(accessor["sparse"].at("values"));
            }
            accessors_[old] = out_.add("accessors", std::move(accessor));
        }
        index = accessors_[old];
    }

    void copyAccessorAt(Json& user, const char* key) {
        if (user.contains(key)) copyAccessor(user[key]);
    }

    void copyPrimitive(Json& primitive) {
        source_.decodeDraco(primitive);
        primitive.erase("extensions");
        copyAccessorAt(primitive, "indices");
        forEach(primitive, "attributes", [&](Json& index) { copyAccessor(index); });
        forEach(primitive, "targets", [&](Json& target) {
            for (Json& index : target) copyAccessor(index);
        });
    }

    std::optional<std::size_t> copyImage(const Json& index) {
        const std::size_t old = whole(index, "source");
        if (images_.contains(old)) return images_[old];
        const std::string bytes = source_.image(source_.item("images", index));
        if (const char* type = mimeTypeOf(bytes)) {
            images_[old] =
                out_.add("images", {{"mimeType", type}, {"bufferView", out_.addView(bytes)}});
        }
        return images_[old];
    }

    /// False if the texture has no image to show.
    bool copyTexture(Json& index) {
        Json texture = source_.item("textures", index);
        const Json& webp = member(member(texture, "extensions"), "EXT_texture_webp");
        const Json& source = member(texture.contains("source") ? texture : webp, "source");
        const std::optional<std::size_t> image =
            source.is_null() ? std::nullopt : copyImage(source);
        if (!image) return false;
        texture.erase("extensions");
        texture["source"] = *image;
        index = out_.add("textures", std::move(texture));
        return true;
    }

    /// A material and its extensions all call their textures "...Texture".
    void copyTexturesIn(Json& object) {
        if (!object.is_object()) return;
        object.erase("extras");
        for (auto inner = object.begin(); inner != object.end();) {
            if (!inner.key().ends_with("Texture") || !inner->contains("index")) {
                copyTexturesIn(*inner++);
            } else if (copyTexture((*inner)["index"])) {
                ++inner;
            } else {
                inner = object.erase(inner);
            }
        }
    }

    Document& source_;
    GlbWriter out_;
    /// New indices by old ones.
    std::map<std::size_t, std::size_t> views_, accessors_;
    std::map<std::size_t, std::optional<std::size_t>> images_;
};

}  // namespace

std::string decompressedGlb(std::string_view gltf, Sources& sources) {
    // The result may be shown, so what selfContainedGlb would not embed is not taken in here.
    Document document(gltf, sources, Document::Buffers::onlyBinFiles);
    return Repacker(document).decompressed();
}

std::string selfContainedGlb(std::string_view gltf, Sources& sources) {
    Document document(gltf, sources, Document::Buffers::onlyBinFiles);
    return Repacker(document).selfContained();
}

}  // namespace riposte::import
