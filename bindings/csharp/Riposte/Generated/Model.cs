// Written by generator/generate.py from riposte.h. Change those, not this.
#nullable enable
using System;

namespace Riposte
{
    public sealed unsafe partial class Model
    {
        /// <summary>How many transforms a pose has.</summary>
        public int BoneCount
        {
            get
            {
                int result;
                Native.Check(Native.rp_model_bone_count(Handle, &result));
                return result;
            }
        }

        /// <summary>The bone at <c>index</c>.</summary>
        public BoneInfo Bone(int index)
        {
            rp_bone_info result;
            Native.Check(Native.rp_model_bone(Handle, index, &result, (nuint)sizeof(rp_bone_info)));
            var report = new BoneInfo(result, Texts);
            GC.KeepAlive(this);
            return report;
        }

        /// <summary>How many clips it has.</summary>
        public int ClipCount
        {
            get
            {
                int result;
                Native.Check(Native.rp_model_clip_count(Handle, &result));
                return result;
            }
        }

        /// <summary>The clip at <c>index</c>.</summary>
        public ClipInfo Clip(int index)
        {
            rp_clip_info result;
            Native.Check(Native.rp_model_clip(Handle, index, &result, (nuint)sizeof(rp_clip_info)));
            var report = new ClipInfo(result, Texts);
            GC.KeepAlive(this);
            return report;
        }

        /// <summary>Writes a transform for each bone, as the clip at index <c>clip</c> has it at
        /// <c>seconds</c>.</summary>
        public void Sample(int clip, double seconds, PoseSpace space, Span<BoneTransform> bones)
        {
            fixed (BoneTransform* bonesStart = bones)
            {
                Native.Check(Native.rp_model_sample(Handle, clip, seconds, space, bonesStart, (nuint)bones.Length));
            }
        }
    }
}
